# This repository is a workspace too. `driftboard build` merges this file over templates/site/mkdocs.yml.
site_name: driftboard
copyright: Results, scenarios and code are under the Apache License 2.0.
