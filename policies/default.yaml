# The default policy, for any site. Doubt earns a challenge; only strong evidence earns a block.
# Decisions name a fingerprint beside the address, so that one client does not take an office down with it.
version: 1

assets:
  - (?i)\.(?:css|m?js|map|wasm|webmanifest|png|jpe?g|gif|ico|svg|webp|avif|bmp|woff2?|ttf|otf|eot|mp[34]|m4s|webm|ogg)$
  - ^/(?:assets?|static|images?|img|thumb(?:nail)?s?|fonts?|_next/(?:static|image))/

bots:
  kinds:
    search-engine: allow
    ai-crawler: limit
  names: { AhrefsBot: limit, SemrushBot: limit, MJ12bot: limit, DotBot: limit, BLEXBot: limit, DataForSeoBot: limit }

flows:
  - name: unlike-a-browser
    description: Claims to be a browser, and reads several pages as no browser would.
    by: [ip, fingerprint]
    clients: browser
    window: 1h
    threshold: 14 # several pages, and then no Referer or any two of the weaker signs
    action: challenge
    for: [1h, 6h, 1d]
    rules:
      - { name: severalPages, measure: distinct, of: url, where: { method: GET, status: [2xx, 4xx], script: false }, above: 6, score: 10 }
      - { name: noReferer, measure: share, where: { kind: [page, asset], referred: true }, below: 0.1, score: 4 }
      - { name: headersMissing, measure: share, where: { headersMissing: true }, above: 0.9, score: 2 }
      - { name: noAssets, measure: share, where: { kind: asset }, among: { siteHasAssets: true }, below: 0.005, atLeast: 10, score: 2 }
      - { name: steadyTiming, measure: steadyGaps, where: { method: GET, status: 2xx, script: false }, above: 0.8, atLeast: 20, score: 2 }
      - { name: manyPages, measure: distinct, of: path, where: { method: GET, status: 2xx, script: false }, above: 60, score: 2 }
      - { name: tooManyPages, measure: count, where: { method: GET, script: false }, above: 10000, score: 4 }

  - name: slow-crawl
    description: One claimed browser in one network asks for page after page, and follows no link.
    by: [network, fingerprint]
    clients: browser
    window: 1d
    threshold: 11 # no Referer, and enough pages by any of three counts
    action: challenge
    only: direct
    for: [6h, 1d]
    rules:
      - { name: directPages, measure: distinct, of: url, where: { method: GET, status: [2xx, 4xx], referred: false }, above: 15 }
      - { name: pagesWithoutAssets, measure: distinct, of: url, where: { method: GET, status: [2xx, 4xx], referred: false, siteHasAssets: true }, above: 4 }
      - { name: directRequests, measure: count, where: { method: GET, referred: false }, above: 60 }
      - { name: noReferer, measure: share, where: { kind: [page, asset], referred: true }, below: 0.05, score: 10 }

  - name: changing-browsers
    description: Nearly all that a network sends is pages with no Referer, under ever new browser names.
    by: network
    window: 1h
    threshold: 3
    action: challenge
    only: direct
    for: [1h, 6h, 1d]
    rules:
      - { name: browsers, measure: distinct, of: userAgent, where: { client: browser, referred: false }, above: 4 }
      - { name: directPages, measure: distinct, of: url, where: { client: browser, method: GET, referred: false }, above: 30 }
      - { name: nothingElse, measure: share, where: { kind: page, client: browser, referred: false }, above: 0.95 }

  - name: swarm
    description: Many addresses share a fingerprint, arrive with no Referer, ask once and leave.
    by: fingerprint
    clients: browser
    window: 10m
    threshold: 5 # asking once, and any sign that this is no crowd following one link
    action: challenge
    only: direct
    for: [1h, 4h]
    rules:
      - { name: askOnce, measure: oneOffs, of: ip, where: { method: GET, referred: false }, above: 0.85, atLeast: 25, score: 4 }
      - { name: manyPages, measure: distinct, of: url, where: { referred: false }, above: 15 }
      - { name: othersLoadAssets, measure: count, where: { referred: false, siteHasAssets: true }, above: 25 }
      - { name: headersMissing, measure: count, where: { referred: false, headersMissing: true }, above: 25 }

  - name: swarm-with-referers
    description: Many addresses share a fingerprint, and load one page each without the assets that others load.
    by: fingerprint
    clients: browser
    window: 10m
    action: challenge
    for: [1h, 4h]
    rules:
      - { name: askOnce, measure: oneOffs, of: ip, where: { method: GET, referred: true, script: false, siteHasAssets: true }, above: 0.85, atLeast: 30 }

  - name: pass-budget
    description: A pass is used for more than one person reads, so it is revoked.
    by: pass
    window: 10m
    action: challenge
    for: 1d
    rules:
      - { name: pages, measure: count, where: { script: false }, above: 200 }
      - { name: calls, measure: count, above: 3000 }
      - { name: networks, measure: distinct, of: network, above: 8 }

  - name: solves-and-crawls
    description: Solved the challenge, and went on asking for page after page without following a link.
    by: [ip, fingerprint]
    window: 1h
    threshold: 2
    action: block
    for: [30m, 6h, 1d]
    rules:
      - { name: directPages, measure: distinct, of: url, where: { pass: true, referred: false }, above: 150 }
      - { name: noReferer, measure: share, where: { kind: [page, asset], referred: true }, among: { pass: true }, below: 0.05 }

  - name: flood
    description: A program that cannot be challenged asks for far too much.
    by: [ip, fingerprint]
    clients: [bot, app]
    window: 5m
    action: block
    for: [30m, 6h, 1d]
    rules:
      - { name: botPages, measure: distinct, of: url, where: { client: bot, method: GET }, above: 500 }
      - { name: botRequests, measure: count, where: { client: bot }, above: 6000 }
      # Hundreds of an app's users can share one carrier's address.
      - { name: appPages, measure: distinct, of: url, where: { client: app, method: GET }, above: 15000 }

  - name: probing
    description: Asks for one missing page after another, that no link led to.
    by: [ip, fingerprint]
    clients: [browser, bot]
    window: 10m
    threshold: 2
    action: block
    for: [30m, 6h, 1d]
    rules:
      - { name: missingPages, measure: distinct, of: path, where: { status: 404, referred: false }, above: 20 }
      - { name: littleElse, measure: share, where: { status: 404 }, among: { referred: false }, above: 0.8 }
