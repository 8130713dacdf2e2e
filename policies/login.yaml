version: 1
assets:
  - (?i)\.(?:css|m?js|map|png|jpe?g|gif|ico|svg|webp|avif|woff2?|ttf)$
bots:
  kinds: { search-engine: allow }
flows:
  - name: flood
    by: [ip, fingerprint]
    window: 5m
    rules:
      - { name: pages, measure: distinct, of: url, above: 300 }
