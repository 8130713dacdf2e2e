# Protects a login form against password guessing. Set the path and the name of the account's field to yours.
# Attempts are counted whatever their outcome, since many sites answer a wrong password with 200.
version: 1

routes:
  - name: login
    path: (?i)/(?:log_?in|sign[_-]?in|sessions?|wp-login\.php|xmlrpc\.php|login_form)$
    method: POST
    tags: [login]
    fields:
      account: { form: username, personal: true } # for a JSON body: { json: $.username, personal: true }

limits:
  - { name: login-burst, by: ip, where: { tag: login }, requests: 120, per: 1m }

flows:
  - name: password-guessing
    description: One client tries the same few accounts again and again.
    by: [ip, account]
    window: 15m
    action: challenge
    for: [15m, 1h, 1d]
    rules:
      - { name: attempts, measure: count, where: { tag: login }, above: 15 }

  - name: credential-stuffing
    description: One client does little but try to sign in.
    by: [ip, fingerprint]
    window: 15m
    threshold: 3
    action: block
    for: [30m, 6h, 1d]
    rules:
      - { name: attempts, measure: count, where: { tag: login }, above: 40, score: 2 }
      - { name: littleElse, measure: share, where: { tag: login }, above: 0.7 }
      - { name: rejected, measure: share, where: { status: [401, 403, 422] }, among: { tag: login }, above: 0.8 }

  - name: account-under-attack
    description: Many networks try one account. Anyone can type its name, so its owner is only challenged.
    by: account
    window: 1h
    action: challenge
    for: 1h
    rules:
      - { name: networks, measure: distinct, of: network, where: { tag: login }, above: 10 }

  - name: pass-budget
    description: Having solved the challenge, it goes on guessing.
    by: pass
    window: 1h
    action: block
    for: 1d
    rules:
      - { name: attempts, measure: count, where: { tag: login }, above: 30 }
