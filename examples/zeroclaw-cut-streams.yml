# Four runs of ZeroClaw against a server that closes the stream early, after those that Kunavo reported for v0.8.5.
# THESE FOUR HAVE NOT BEEN RUN. The asset names, flags and config keys come from ZeroClaw's source, and the
# expected results from that report. The asset is for x86-64 Linux.
repo: zeroclaw-labs/zeroclaw
release: v0.8.5
branch: master
issues: none

experiments:
  one-cut-before-text: &one
    program: { asset: zeroclaw-x86_64-unknown-linux-gnu.tar.gz, checksums: SHA256SUMS }
    files:
      config/config.toml: |
        schema_version = 3

        [reliability]
        provider_retries = 2

        [providers.models.custom.scripted]
        uri = "{server}/v1"
        api_key = "unused"
        model = "first"

        [agents.default]
        model_provider = "custom.scripted"
        risk_profile = "default"
        runtime_profile = "default"

        [risk_profiles.default]

        [runtime_profiles.default]
    # With --message it does not stream.
    command: [zeroclaw, --config-dir, config, agent, --agent, default]
    terminal: true
    input: [Hello, /quit]
    timeout: 60
    replies: &before-text
      - { events: [], then: cut }
      - &answer
        json:
          choices:
            - { index: 0, finish_reason: stop, message: { role: assistant, content: The whole answer. } }

  one-cut-after-text:
    <<: *one
    replies: &after-text
      - { events: ['{"choices":[{"index":0,"delta":{"content":"A partial answer"}}]}'], then: cut }
      - *answer

  two-cut-before-text: &two
    <<: *one
    files:
      config/config.toml: |
        schema_version = 3

        [reliability]
        provider_retries = 2

        [providers.models.custom.scripted]
        uri = "{server}/v1"
        api_key = "unused"
        model = "first"
        fallback_models = ["second"]

        [agents.default]
        model_provider = "custom.scripted"
        risk_profile = "default"
        runtime_profile = "default"

        [risk_profiles.default]

        [runtime_profiles.default]
    replies: *before-text

  two-cut-after-text:
    <<: *two
    replies: *after-text

claims:
  first-request-streams:
    says: The interactive terminal asks for a stream.
    value: true
    evidence:
      - { run: one-cut-before-text, read: requests.1.stream }
  one-candidate-sends-once:
    says: With one candidate, a cut stream is not sent again, whether or not text had arrived.
    value: 1
    evidence:
      - { run: one-cut-before-text, read: requests }
      - { run: one-cut-after-text, read: requests }
  partial-text-shown:
    says: With one candidate, the text before the cut is shown.
    evidence:
      - { run: one-cut-after-text, contains: A partial answer }
  two-candidates-send-twice:
    says: With two candidates, a cut stream is followed by one more request, whether or not text had arrived.
    value: 2
    evidence:
      - { run: two-cut-before-text, read: requests }
      - { run: two-cut-after-text, read: requests }
  fallback-model:
    says: That request goes to the second model.
    value: second
    evidence:
      - { run: two-cut-before-text, read: requests.2.model }
      - { run: two-cut-after-text, read: requests.2.model }
  fallback-does-not-stream:
    says: That request does not ask for a stream.
    value: false
    evidence:
      - { run: two-cut-before-text, read: requests.2.stream }
      - { run: two-cut-after-text, read: requests.2.stream }
  answer-follows-partial-text:
    says: With two candidates, the whole answer is shown after the partial text.
    evidence:
      - { run: two-cut-after-text, match: 'A partial answer[\s\S]*The whole answer' }
