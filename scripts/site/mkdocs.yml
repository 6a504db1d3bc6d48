# `make site`. The pages come from README.md, docs/ and notebooks/, through pages.py.
site_name: forsale-furnace
site_description: Learn, play and understand the solo and two-player variants of For Sale and Furnace
copyright: An unofficial kit. For Sale is by Stefan Dorra, and Furnace is by Ivan Lashin.
docs_dir: assets
site_dir: ../../site
use_directory_urls: false # so that the pages also open from a folder
hooks: [pages.py]
plugins: []
extra_css: [site.css]

theme:
  name: material
  font: false # no web fonts
  icon:
    logo: material/gavel
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: blue grey
      toggle: { icon: material/weather-night, name: Dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: blue grey
      toggle: { icon: material/weather-sunny, name: Light theme }

markdown_extensions:
  - admonition
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  links:
    anchors: warn
    unrecognized_links: warn
