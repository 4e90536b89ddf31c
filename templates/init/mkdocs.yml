# `driftboard build` merges this file over its own defaults. Pages of your own go in site_src/.
site_name: Safety leaderboard
# site_description:
# site_url:
# copyright:
