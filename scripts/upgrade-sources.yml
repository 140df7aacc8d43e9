# For `score-upgrades.mjs --sources`: the projects of the cases whose languages have no settings reader.
valkey-io/valkey:
  - files: src/config.c
    match: 'create\w+Config\("(?<key>[^"]+)", (?:"(?<alias>[^"]+)")?.*server\.[\w.]+ ?, (?<default>[^,]+),'
apache/kafka:
  - files: clients/src/main/java/org/apache/kafka/clients/*/{Consumer,Producer}Config.java
    match: '\.define\((?<key>[\w.]+),\s*Type\.\w+,\s*(?<default>[^,]+),'
  - files: core/src/main/scala/kafka/server/KafkaConfig.scala
    match: 'val \w+Prop(?:: String)? = "(?<key>[^"]+)"'
