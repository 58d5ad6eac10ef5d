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

# Left out, this would be MkDocs' search. The site has its own.
plugins: []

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

# The developers' pages keep their addresses, and the README leads to them.
# A rule page that `nav` leaves out goes at the foot of the menu.
not_in_nav: |
  rules/*.md
  manual/adding-a-calculator.md
  manual/architecture.md
  manual/interface.md
  manual/maintaining.md
  manual/speed.md

# In the order of play.
nav:
  - Home: index.md
  - rules/classic.md
  - rules/tactics.md
  - rules/round.md
  - Who acts when:
      - rules/surprise.md
      - rules/initiative.md
      - rules/time.md
  - Your turn:
      - rules/actions.md
      - rules/attacks.md
      - rules/spells.md
      - rules/spell-list.md
      - rules/turning-undead.md
      - rules/hold-attack.md
      - rules/drawing.md
      - rules/movement.md
      - rules/charge.md
      - rules/guard.md
      - rules/cover.md
      - rules/combat-status.md
      - rules/attacks-of-opportunity.md
  - Attacking:
      - rules/to-hit.md
      - rules/facing.md
      - rules/visibility.md
      - rules/missiles.md
      - rules/called-shot.md
      - rules/backstab.md
      - rules/two-weapons.md
      - rules/unarmed.md
      - rules/mounts.md
  - Manoeuvres:
      - rules/options.md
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
  - Defending:
      - rules/armour-class.md
      - rules/shields.md
      - rules/parry.md
      - rules/defensive-parry.md
      - rules/block.md
      - rules/saving-throw.md
      - rules/item-save.md
  - After a hit:
      - rules/damage.md
      - rules/critical-hits.md
      - rules/knockdown.md
      - rules/special-attacks.md
      - rules/conditions.md
      - rules/morale.md
      - rules/experience.md
  - Reference:
      - rules/abilities.md
      - rules/weapons.md
      - rules/monsters.md
      - rules/differences.md
      - rules/glossary.md
      - rules/rulings.md
      - rules/published.md
      - rules/house-rules.md
      - dm-screen/classic.md
      - dm-screen/tactics.md
  - fight.md
  - characters.md
  - Help:
      - manual/players.md
      - manual/fight.md
      - manual/forecast.md
      - manual/publishing.md
      - manual/house-rules.md
      - manual/keys.md
      - manual/credits.md
