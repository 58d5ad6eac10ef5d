# `python build_tables.py` writes build/: the rendered pages, the theme's overrides and the site's name and address.
INHERIT: build/settings.yml
docs_dir: build/docs
site_description: AD&D 2nd edition combat rules, with exact odds, for a phone at the table

theme:
  name: material
  custom_dir: build/theme
  font: false
  logo: assets/icons/icon.svg
  favicon: assets/icons/icon.svg
  features:
    - navigation.instant
    - toc.integrate

plugins:
  - search:
      separator: '[\s\-/,:;!?()]+'

markdown_extensions:
  - attr_list
  - def_list
  - md_in_html
  - tables
  - fenced_code
  - toc:
      toc_depth: 2

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - rules/options.md
  - rules/actions.md
  - fight.md
  - characters.md
  - Attacking:
      - rules/to-hit.md
      - rules/visibility.md
      - rules/called-shot.md
      - rules/facing.md
      - rules/missiles.md
      - rules/mounts.md
      - rules/cover.md
      - rules/critical-hits.md
      - rules/knockdown.md
      - rules/backstab.md
      - rules/two-weapons.md
      - rules/unarmed.md
      - rules/abilities.md
      - rules/weapons.md
  - Defending:
      - rules/armour-class.md
      - rules/shields.md
      - rules/saving-throw.md
      - rules/item-save.md
      - rules/parry.md
      - rules/defensive-parry.md
      - rules/block.md
      - rules/guard.md
  - Manoeuvres:
      - rules/disarm.md
      - rules/grab.md
      - rules/pin.md
      - rules/trip.md
      - rules/sap.md
      - rules/shield-punch.md
      - rules/shield-rush.md
      - rules/overbear.md
      - rules/overrun.md
      - rules/unhorse.md
  - The round:
      - rules/initiative.md
      - rules/attacks.md
      - rules/hold-attack.md
      - rules/drawing.md
      - rules/spells.md
      - rules/movement.md
      - rules/charge.md
      - rules/combat-status.md
      - rules/attacks-of-opportunity.md
      - rules/time.md
  - Reference:
      - rules/differences.md
      - rules/glossary.md
      - rules/rulings.md
      - rules/published.md
      - rules/house-rules.md
      - dm-screen/classic.md
      - dm-screen/tactics.md
  - Manual:
      - manual/players.md
      - manual/fight.md
      - manual/publishing.md
      - manual/house-rules.md
      - manual/keys.md
      - manual/interface.md
      - manual/architecture.md
      - manual/adding-a-calculator.md
      - manual/speed.md
      - manual/credits.md
