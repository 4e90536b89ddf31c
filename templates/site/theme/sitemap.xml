<?xml version="1.0" encoding="UTF-8"?>
{#- Without dates, so that a build does not depend on the day. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for file in pages %}{% if file.page and file.page.canonical_url %}
  <url><loc>{{ file.page.canonical_url | e }}</loc></url>
{%- endif %}{% endfor %}
</urlset>
