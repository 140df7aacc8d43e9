# What the openai package does when a request fails or its stream is cut. Its calls go to the scripted server.
#   stilltrue check --run -w examples/openai.yml --state /tmp/openai-state
repo: openai/openai-node
release: v4.104.0
branch: main
issues: none
docs:
  from: git:{version}:.

experiments:
  always-500:
    program: &package { npm: "openai@{version}" }
    command: [node, openai-client.mjs, "{server}"]
    replies:
      - { status: 500, json: { error: { message: Try again } } }
  cut-before-text:
    program: *package
    command: &streaming [node, openai-client.mjs, "{server}", stream]
    replies:
      - { events: [], then: cut }
  cut-after-text:
    program: *package
    command: *streaming
    replies:
      - { events: &hi ['{"choices":[{"index":0,"delta":{"content":"Hi"}}]}'], then: cut }
  end-without-done:
    program: *package
    command: *streaming
    replies:
      - { events: *hi, then: end }

claims:
  retries-documented:
    says: The README gives two retries as the default.
    value: 2
    evidence:
      - { page: README.md, section: Retries, match: 'retried (\d+) times by default' }
  attempts-on-500:
    says: A request that gets a 500 is sent three times, which is two retries.
    value: 3
    evidence:
      - { run: always-500, read: requests }
  throws-on-500:
    says: After the last 500, the caller gets the error.
    evidence:
      - { run: always-500, contains: "outcome: threw (500 Try again)" }
  cut-before-text-sent-once:
    says: A stream that is cut after its headers and before any text is not sent again.
    value: 1
    evidence:
      - { run: cut-before-text, read: requests }
  cut-before-text-throws:
    says: A stream that is cut before any text throws.
    evidence:
      - { run: cut-before-text, contains: "outcome: threw" }
  cut-after-text-sent-once:
    says: A stream that is cut after some text is not sent again.
    value: 1
    evidence:
      - { run: cut-after-text, read: requests }
  cut-after-text-throws:
    says: A stream that is cut after some text gives that text, then throws.
    evidence:
      - { run: cut-after-text, contains: 'text: "Hi" outcome: threw' }
  early-end-is-silent:
    says: A stream that ends in good order without [DONE] looks complete to the caller.
    evidence:
      - { run: end-without-done, contains: 'text: "Hi" outcome: returned' }
