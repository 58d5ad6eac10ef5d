from publishing.cli import main

raise SystemExit(main())
