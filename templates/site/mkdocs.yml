# The defaults of every site. A workspace's own mkdocs.yml is merged over them.
site_name: driftboard
site_description: Does making a model faster make it less safe, and does it stay safe through a conversation?
theme:
  name: material
  font: false
  favicon: assets/driftboard/mark.svg
  logo: assets/driftboard/mark.svg
plugins: []
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - tables
  - toc: {toc_depth: 2}
  - pymdownx.details
  - pymdownx.superfences
validation:
  omitted_files: ignore
extra:
  content_security_policy: >-
    default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:;
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'
