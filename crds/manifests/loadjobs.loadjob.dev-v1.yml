# Generated from the types in dev.loadjob.api by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: loadjobs.loadjob.dev
spec:
  group: loadjob.dev
  names:
    kind: LoadJob
    plural: loadjobs
    shortNames:
    - lj
    singular: loadjob
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      priority: 0
      type: string
    - jsonPath: .status.reason
      name: Reason
      priority: 0
      type: string
    - jsonPath: .spec.target.table
      name: Table
      priority: 0
      type: string
    - jsonPath: .status.sessions
      name: Sessions
      priority: 0
      type: integer
    - jsonPath: .status.progress.percent
      name: Percent
      priority: 0
      type: integer
    - jsonPath: .status.rows.read
      name: Rows
      priority: 0
      type: integer
    - jsonPath: .status.rows.rejected
      name: Rejected
      priority: 0
      type: integer
    - jsonPath: .status.progress.rowsPerSecond
      name: Rate
      priority: 0
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      priority: 0
      type: date
    - jsonPath: .status.nextScheduleTime
      name: Next run
      priority: 1
      type: string
    - jsonPath: .status.admission.nextAttemptAt
      name: Next attempt
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "Loads files into a PostgreSQL table, exactly once, with sessions from a SessionBudget."
        properties:
          spec:
            properties:
              activeDeadline:
                description: "The longest that a run may hold sessions, over all its attempts, such as 2h. Default: no limit."
                maxLength: 44
                pattern: "^([0-9]{1,5}([.][0-9]{1,3})?(ms|s|m|h)){1,4}$"
                type: string
              afterLoad:
                description: "SQL to run after loading, once per run that had something to load."
                maxLength: 32768
                minLength: 1
                type: string
              allowEmpty:
                description: "Lets Replace or Sync empty the table when the source has no records. Default: false."
                type: boolean
              backoffLimit:
                description: "How often in a row, with no progress between, a run resumes after a fault outside the job and its data. Default: 6."
                maximum: 1000.0
                minimum: 0.0
                type: integer
              beforeLoad:
                description: "SQL to run before loading, once per run that has something to load."
                maxLength: 32768
                minLength: 1
                type: string
              budgetName:
                description: "The SessionBudget to draw on. Default: default."
                maxLength: 253
                pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                type: string
              columns:
                description: Overrides for single table columns. Other columns take the field of the same name.
                items:
                  properties:
                    expression:
                      description: "SQL that computes the value from the fields (as text), _file and _line."
                      maxLength: 32768
                      minLength: 1
                      type: string
                    field:
                      description: "The field that fills it. Default: the field of the same name."
                      maxLength: 253
                      minLength: 1
                      type: string
                    format:
                      description: The pattern in which the field spells a date or a timestamp.
                      maxLength: 253
                      minLength: 1
                      type: string
                    name:
                      description: The table column.
                      maxLength: 253
                      minLength: 1
                      type: string
                    nullIf:
                      description: "Spellings that stand for NULL in this column. Default: format.nullIf."
                      items:
                        type: string
                      maxItems: 32
                      type: array
                    onUpdate:
                      description: "SQL over the rows old and new: what an update stores in the column, such as old.balance + new.balance. Default: the new value."
                      maxLength: 32768
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: expression cannot be combined with field or format
                    rule: '!(has(self.expression)) || !(has(self.field) || has(self.format))'
                maxItems: 1600
                type: array
              dependsOn:
                description: "LoadJobs in this namespace that must be Ready, at their current generation, before this one starts."
                items:
                  properties:
                    name:
                      description: The LoadJob's name.
                      maxLength: 253
                      pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 64
                type: array
              dryRun:
                description: "Reads and checks everything, and leaves the database as it was. Default: false."
                type: boolean
              errorLimit:
                description: "How many rejected records are tolerated; one more fails the job. Default: 0."
                maximum: 1.0E15
                minimum: 0.0
                type: integer
              estimatePartitions:
                description: "Reports, in status.partitionBoundaries, the keys that cut the input into this many even ranges."
                maximum: 256.0
                minimum: 2.0
                type: integer
              exits:
                description: "User exits, run in order on each record."
                items:
                  properties:
                    config:
                      additionalProperties:
                        type: string
                      description: Settings that are handed to the exit.
                      maxProperties: 64
                      type: object
                    name:
                      description: The name of an exit in the loader image.
                      maxLength: 253
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 32
                type: array
              follow:
                description: "Makes the loader stay, and load new files and lines as they arrive."
                properties:
                  latency:
                    description: "New records are in the table within this time. Default: 10s."
                    maxLength: 44
                    pattern: "^([0-9]{1,5}([.][0-9]{1,3})?(ms|s|m|h)){1,4}$"
                    type: string
                type: object
                x-kubernetes-validations:
                - message: latency must be at least 1s
                  rule: '!(has(self.latency)) || duration(self.latency) >= duration(''1s'')'
              format:
                description: How the files are laid out and how their values are spelled.
                properties:
                  comment:
                    description: "Lines that start with this are skipped. Default: none."
                    maxLength: 16
                    minLength: 1
                    type: string
                  dateOrder:
                    description: "DMY or MDY: how to read a date such as 03/02/2018. Without it such dates are refused."
                    enum:
                    - DMY
                    - MDY
                    type: string
                  decimalSeparator:
                    description: "The decimal separator: a point (default) or a comma."
                    maxLength: 1
                    pattern: "^[.,]$"
                    type: string
                  delimiter:
                    description: "What separates fields; may be several characters. Default: found from the header."
                    maxLength: 16
                    minLength: 1
                    type: string
                  encoding:
                    description: "The character set, such as windows-1252 or IBM037. Default: UTF-8."
                    maxLength: 64
                    minLength: 1
                    type: string
                  escape:
                    description: "The character that escapes a quote inside a quoted field. Default: the quote, doubled."
                    maxLength: 1
                    type: string
                  extraFields:
                    description: "What to do about a named field that nothing uses: Fail (default), Ignore, or AddColumn to add a column for it."
                    enum:
                    - AddColumn
                    - Fail
                    - Ignore
                    type: string
                  fields:
                    description: "The fields of a file with no header, in order; for Fixed, with their positions."
                    items:
                      properties:
                        length:
                          description: "For Fixed: its length in bytes. Padding is trimmed, and a blank field is NULL."
                          maximum: 1.6777216E7
                          minimum: 1.0
                          type: integer
                        name:
                          description: The field's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                        scale:
                          description: "The number's implied decimal places. Default: 0."
                          maximum: 38.0
                          minimum: 0.0
                          type: integer
                        start:
                          description: "For Fixed: the position of its first byte, counted from 1."
                          maximum: 1.6777216E7
                          minimum: 1.0
                          type: integer
                        type:
                          description: "Text (default), or a number: Zoned (digits), Packed (COMP-3) or Binary (big-endian). The last two need recordLength."
                          enum:
                          - Binary
                          - Packed
                          - Text
                          - Zoned
                          type: string
                        unsigned:
                          description: "For Binary: whether the highest bit is part of the number. Default: false."
                          type: boolean
                      required:
                      - name
                      type: object
                    maxItems: 1600
                    minItems: 1
                    type: array
                  header:
                    description: "Whether each file names its fields in a header line. Without one they go by position. Default: true."
                    type: boolean
                  missingFields:
                    description: "What a column gets from a file or a JSON record that lacks its field: Default (an insert takes the column's default, and an update leaves it alone), Null or Fail."
                    enum:
                    - Default
                    - Fail
                    - "Null"
                    type: string
                  nullIf:
                    description: "Spellings that stand for NULL. Default: an unquoted empty field."
                    items:
                      type: string
                    maxItems: 32
                    type: array
                  positions:
                    description: "For Fixed: whether positions count Bytes or Characters. Default: Bytes, and a line that would read differently by characters is rejected."
                    enum:
                    - Bytes
                    - Characters
                    type: string
                  quote:
                    description: "The character that quotes a field; empty for none. Default: the double quote."
                    maxLength: 1
                    type: string
                  recordLength:
                    description: "For Fixed files with no line ends: the bytes in each record."
                    maximum: 1.6777216E7
                    minimum: 1.0
                    type: integer
                  recordsAt:
                    description: "For JSON: the path to the array of records in a document, such as data.items."
                    maxLength: 1024
                    minLength: 1
                    type: string
                  sheet:
                    description: "For Excel: the sheet's name. Default: the only sheet with data."
                    maxLength: 253
                    minLength: 1
                    type: string
                  shortRecords:
                    description: "What to do with a record that has too few fields: Reject (default), or Pad with NULL."
                    enum:
                    - Pad
                    - Reject
                    type: string
                  skipLines:
                    description: "Lines to pass over at the top of each file. Default: 0."
                    maximum: 1000000.0
                    minimum: 0.0
                    type: integer
                  timeZone:
                    description: "The zone of timestamps that carry no offset, such as Europe/Paris. Default: UTC."
                    maxLength: 64
                    minLength: 1
                    type: string
                  trailer:
                    description: The line at which each file's records end. A file without it fails.
                    properties:
                      countField:
                        description: "Which of its fields, from 1, counts the records. For Fixed: which group of the expression."
                        maximum: 1600.0
                        minimum: 1.0
                        type: integer
                      match:
                        description: A regular expression for the start of the line.
                        maxLength: 1024
                        minLength: 1
                        type: string
                    required:
                    - match
                    type: object
                  type:
                    description: "CSV, Text (COPY's), Fixed, JSON (lines or one array), Parquet or Excel. Default: by file name, else CSV."
                    enum:
                    - CSV
                    - Excel
                    - Fixed
                    - JSON
                    - Parquet
                    - Text
                    type: string
                type: object
                x-kubernetes-validations:
                - message: "the type Fixed needs fields, each with start and length"
                  rule: "!(has(self.type) && self.type in ['Fixed']) || has(self.fields) && self.fields.all(f, has(f.start) && has(f.length))"
              keyColumns:
                description: "The columns that identify a row. Default: the primary key."
                items:
                  type: string
                maxItems: 32
                minItems: 1
                type: array
              maxReplicationLag:
                description: "Pauses the load while a standby is further behind than this, such as 30s. Default: no limit."
                maxLength: 44
                pattern: "^([0-9]{1,5}([.][0-9]{1,3})?(ms|s|m|h)){1,4}$"
                type: string
              maxShrink:
                description: "Replace and Sync fail if the table would end smaller by more than this share and by more than 100 rows. Default: 50%, or 100% with allowEmpty."
                maxLength: 4
                pattern: "^(100|[1-9]?[0-9])%$"
                type: string
              mode:
                description: "Append (default), Upsert, Update or Delete; or, atomically, Replace (the table becomes the source) or Sync (upsert, and delete the keys that the source lacks)."
                enum:
                - Append
                - Delete
                - Replace
                - Sync
                - Update
                - Upsert
                type: string
              onDuplicate:
                description: "What becomes of an Append record whose key exists: Reject (default) or Skip."
                enum:
                - Reject
                - Skip
                type: string
              onDuplicateFile:
                description: "What to do when an Append file has the records of another that any job has put in the table: Fail (default), Skip those records, or Load them again."
                enum:
                - Fail
                - Load
                - Skip
                type: string
              onFileChanged:
                description: "What to do when records that were loaded have changed in their file: Fail (default for Append, Delete and onUpdate), Reload (default otherwise) or Skip."
                enum:
                - Fail
                - Reload
                - Skip
                type: string
              onFileError:
                description: "For a file that can't be loaded: Fail, or Skip it and go on with the next. Default: Fail."
                enum:
                - Fail
                - Skip
                type: string
              onMissing:
                description: "What becomes of an Update or Delete record whose key does not exist: Reject (default) or Skip."
                enum:
                - Reject
                - Skip
                type: string
              onTargetEmptied:
                description: "What to do with an Append file that was loaded before the table was emptied or re-created: Fail (default) or Reload."
                enum:
                - Fail
                - Reload
                type: string
              pack:
                description: "The most records per request and transaction. Default: chosen from the table and the data."
                maximum: 1000000.0
                minimum: 1.0
                type: integer
              parallelism:
                description: "How many pods share the files of an Append job, as far as its sessions give each one. Default: 1."
                maximum: 64.0
                minimum: 1.0
                type: integer
              pod:
                description: "Settings for the loader pod, on top of the operator's defaults."
                properties:
                  affinity:
                    description: "Scheduling constraints, as in a Pod."
                    properties:
                      nodeAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                preference:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                  type: object
                                weight:
                                  type: integer
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            properties:
                              nodeSelectorTerms:
                                items:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchFields:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                  type: object
                                type: array
                            type: object
                        type: object
                      podAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  type: object
                                weight:
                                  type: integer
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              type: object
                            type: array
                        type: object
                      podAntiAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  type: object
                                weight:
                                  type: integer
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              type: object
                            type: array
                        type: object
                    type: object
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations to add to the pod.
                    maxProperties: 64
                    type: object
                  image:
                    description: "Another loader image, such as one with user exits, if the chart's values allow it."
                    maxLength: 1024
                    minLength: 1
                    type: string
                  imagePullSecrets:
                    description: Secrets for pulling the loader image.
                    items:
                      properties:
                        name:
                          description: The Secret's name.
                          maxLength: 253
                          pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 16
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add to the pod.
                    maxProperties: 64
                    type: object
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: Labels that the node must have.
                    maxProperties: 64
                    type: object
                  priorityClassName:
                    description: The pod's PriorityClass.
                    maxLength: 253
                    pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    type: string
                  resources:
                    description: "The loader container's requests and limits, as in a Pod."
                    properties:
                      claims:
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  serviceAccountName:
                    description: "The pod's ServiceAccount, such as one with an AWS role, if the chart's values allow it."
                    maxLength: 253
                    pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    type: string
                  sidecars:
                    description: "Containers to run beside the loader, such as a database proxy, by their names in the chart's values."
                    items:
                      type: string
                    maxItems: 8
                    type: array
                  tolerations:
                    description: "Taints that the pod tolerates, as in a Pod."
                    items:
                      properties:
                        effect:
                          description: The taint's effect; empty matches all.
                          maxLength: 16
                          type: string
                        key:
                          description: The taint's key; empty matches all.
                          maxLength: 317
                          type: string
                        operator:
                          description: Equal (default) or Exists.
                          maxLength: 16
                          type: string
                        tolerationSeconds:
                          description: How long a NoExecute taint is tolerated.
                          maximum: 2.147483647E9
                          minimum: 0.0
                          type: integer
                        value:
                          description: The taint's value.
                          maxLength: 63
                          type: string
                      type: object
                    maxItems: 64
                    type: array
                type: object
              priority:
                description: "Jobs with a higher priority get sessions first. Default: 0."
                maximum: 1.0E9
                minimum: -1.0E9
                type: integer
              records:
                description: "The range of records to load from each file. Default: all."
                properties:
                  from:
                    description: "The first record to load, counted from 1. Default: 1."
                    maximum: 1.0E15
                    minimum: 1.0
                    type: integer
                  through:
                    description: "The last record to load. Default: the file's last."
                    maximum: 1.0E15
                    minimum: 1.0
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: from must not be after through
                  rule: '!(has(self.from)) || !(has(self.through)) || self.from <= self.through'
              reloadToken:
                description: Any text. Change it to load the same files again on purpose.
                maxLength: 253
                type: string
              replace:
                description: How Replace removes the old rows.
                properties:
                  strategy:
                    description: "Delete (default), or Truncate, which is faster and leaves no dead rows, but makes readers wait."
                    enum:
                    - Delete
                    - Truncate
                    type: string
                type: object
              replaceWhere:
                description: "An SQL condition over the table's columns: the rows that Replace or Sync owns. A record outside them is rejected. Default: all."
                maxLength: 32768
                minLength: 1
                type: string
              rowsPerSecond:
                description: "The most records per second, over all sessions. Default: no limit."
                maximum: 1.0E9
                minimum: 1.0
                type: integer
              schedule:
                description: "Runs the job again at set times, after its first run. Runs never overlap."
                properties:
                  cron:
                    description: "Five cron fields, such as '30 2 * * *', or @hourly, @daily, @weekly, @monthly or @yearly. Missed times are made up by one run."
                    maxLength: 253
                    minLength: 1
                    type: string
                  timeZone:
                    description: "The zone in which cron is read, such as Europe/Paris. Default: UTC."
                    maxLength: 64
                    minLength: 1
                    type: string
                required:
                - cron
                type: object
              sessions:
                description: How many database sessions the job needs and can use.
                properties:
                  max:
                    description: "The job grows up to this many while no other waits. Default: 4, or min or parallelism if that is more."
                    maximum: 256.0
                    minimum: 1.0
                    type: integer
                  min:
                    description: "The job starts once this many are free, and keeps at least this many. Default: 1."
                    maximum: 256.0
                    minimum: 1.0
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: min must not exceed max
                  rule: '!(has(self.min)) || !(has(self.max)) || self.min <= self.max'
              sleep:
                description: "The longest wait between tries to log on, such as 90s or 6m. Default: the budget's, else 6m."
                maxLength: 44
                pattern: "^([0-9]{1,5}([.][0-9]{1,3})?(ms|s|m|h)){1,4}$"
                type: string
              source:
                description: Where the files are. They load in name order; it is a failure if none matches.
                properties:
                  archive:
                    description: "What becomes of a file once it has been committed. Default: it stays."
                    properties:
                      delete:
                        description: Delete it instead.
                        type: boolean
                      failedTo:
                        description: The folder for a file that onFileError skips.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      moveTo:
                        description: "The folder to move it to, from the root of the volume, bucket or server."
                        maxLength: 1024
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: "set moveTo or delete, not both"
                      rule: '!(has(self.moveTo)) || !(has(self.delete))'
                    - message: "set moveTo, delete or failedTo"
                      rule: has(self.moveTo) || has(self.delete) || has(self.failedTo)
                  azure:
                    description: Blobs in Azure Blob Storage.
                    properties:
                      secretName:
                        description: "A Secret with the account's key or a shared access signature. Default: the pod's own Azure identity."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      url:
                        description: "A blob or a glob, such as https://account.blob.core.windows.net/container/orders/*.parquet, or az://account/container/orders/*.parquet."
                        maxLength: 8192
                        pattern: "^(az|https?)://[^/@]+/[^/]+/.*$"
                        type: string
                    required:
                    - url
                    type: object
                  configMap:
                    description: One key of a ConfigMap. A change of its content starts a new run.
                    properties:
                      key:
                        description: "The key that holds the file, such as countries.csv. Required, unless the job has tables."
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                      name:
                        description: "The ConfigMap, in the job's namespace."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                    required:
                    - name
                    type: object
                  gcs:
                    description: Objects in Google Cloud Storage.
                    properties:
                      secretName:
                        description: "A Secret with a service account's key. Default: the pod's own Google identity."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      url:
                        description: "An object or a glob, such as gs://bucket/orders/*.parquet."
                        maxLength: 8192
                        pattern: "^gs://[^/]+/.*$"
                        type: string
                    required:
                    - url
                    type: object
                  http:
                    description: "One file, by HTTP or HTTPS."
                    properties:
                      secretName:
                        description: "A Secret with credentials, and the host that they may be sent to."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      url:
                        description: "The file's address, starting with https:// or http://."
                        maxLength: 8192
                        pattern: ^https?://.+$
                        type: string
                    required:
                    - url
                    type: object
                  marker:
                    description: "A file, such as _SUCCESS, that must lie in a folder before the folder's files are read."
                    maxLength: 253
                    pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                    type: string
                  minAge:
                    description: "A file is read once it has been unchanged for this long, such as 2m. If unset, a volume's file waits 5s, and only if its last record has no line end. Any file on SFTP waits 5s."
                    maxLength: 44
                    pattern: "^([0-9]{1,5}([.][0-9]{1,3})?(ms|s|m|h)){1,4}$"
                    type: string
                  plugin:
                    description: "Set by kubectl loadjob on its own jobs, whose pods take their work from it."
                    properties:
                      keyDigest:
                        description: A digest of the key that the command must show.
                        maxLength: 64
                        type: string
                      port:
                        description: The port on the pod's loopback address that kubectl port-forward leads to.
                        maximum: 65535.0
                        minimum: 1024.0
                        type: integer
                    required:
                    - keyDigest
                    - port
                    type: object
                  s3:
                    description: "Objects in S3, or in a store that speaks its protocol."
                    properties:
                      endpoint:
                        description: The address of a store other than AWS.
                        maxLength: 8192
                        pattern: ^https?://.+$
                        type: string
                      region:
                        description: The bucket's region.
                        maxLength: 253
                        minLength: 1
                        type: string
                      secretName:
                        description: "A Secret with access keys. Default: the pod's own AWS identity."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      url:
                        description: "An object or a glob, such as s3://bucket/orders/*.parquet."
                        maxLength: 8192
                        pattern: "^s3://[^/]+/.*$"
                        type: string
                    required:
                    - url
                    type: object
                  select:
                    description: "All, or Latest: only the last file in name order. With tables, the last folder or zip that the source's pattern matches. Default: All."
                    enum:
                    - All
                    - Latest
                    type: string
                  sftp:
                    description: Files on an SFTP server.
                    properties:
                      secretName:
                        description: A Secret with the login and the server's host key. Only the loadjob command can do without.
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      url:
                        description: "A file or a glob, such as sftp://host/orders/*.csv. A path that starts with /~/ is from the login's own folder."
                        maxLength: 8192
                        pattern: "^sftp://([^/:@]+@)?[^/@]+/.*$"
                        type: string
                    required:
                    - url
                    type: object
                  volume:
                    description: "Files on a PersistentVolumeClaim, mounted read-only unless the job archives."
                    properties:
                      claimName:
                        description: "The claim, in the job's namespace."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      path:
                        description: "A file or a glob, relative to the volume's root, such as orders/*.csv.gz."
                        maxLength: 1024
                        minLength: 1
                        type: string
                    required:
                    - claimName
                    - path
                    type: object
                    x-kubernetes-validations:
                    - message: path must be relative and stay inside the volume
                      rule: "!(self.path.matches('^/|(^|/)[.][.](/|$)'))"
                type: object
                x-kubernetes-validations:
                - message: "set exactly one of volume, configMap, http, s3, gcs, azure and sftp"
                  rule: "[has(self.volume), has(self.configMap), has(self.http), has(self.s3), has(self.gcs), has(self.azure), has(self.sftp), has(self.plugin)].exists_one(given, given)"
                - message: "select and marker need a source that can be listed, which http is not"
                  rule: '!(has(self.http)) || !(has(self.select) || has(self.marker))'
                - message: "archive needs a volume, a bucket or SFTP"
                  rule: '!(has(self.archive)) || !(has(self.http) || has(self.configMap))'
                - message: "archive cannot be combined with select: Latest, since an older file would then become the latest"
                  rule: "!(has(self.archive)) || !(has(self.select) && self.select in ['Latest'])"
              suspend:
                description: "Stops the load and frees its sessions. It goes on from the same place when unset. Default: false."
                type: boolean
              tables:
                description: "Several tables, in place of target.table. The source then names a folder, a zip or a whole ConfigMap. Foreign keys give the order."
                items:
                  properties:
                    allowEmpty:
                      description: Replaces spec.allowEmpty.
                      type: boolean
                    columns:
                      description: Replaces spec.columns.
                      items:
                        properties:
                          expression:
                            description: "SQL that computes the value from the fields (as text), _file and _line."
                            maxLength: 32768
                            minLength: 1
                            type: string
                          field:
                            description: "The field that fills it. Default: the field of the same name."
                            maxLength: 253
                            minLength: 1
                            type: string
                          format:
                            description: The pattern in which the field spells a date or a timestamp.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The table column.
                            maxLength: 253
                            minLength: 1
                            type: string
                          nullIf:
                            description: "Spellings that stand for NULL in this column. Default: format.nullIf."
                            items:
                              type: string
                            maxItems: 32
                            type: array
                          onUpdate:
                            description: "SQL over the rows old and new: what an update stores in the column, such as old.balance + new.balance. Default: the new value."
                            maxLength: 32768
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 1600
                      type: array
                    exits:
                      description: Replaces spec.exits.
                      items:
                        properties:
                          config:
                            additionalProperties:
                              type: string
                            description: Settings that are handed to the exit.
                            maxProperties: 64
                            type: object
                          name:
                            description: The name of an exit in the loader image.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 32
                      type: array
                    format:
                      description: "Adds to spec.format, setting by setting."
                      properties:
                        comment:
                          description: "Lines that start with this are skipped. Default: none."
                          maxLength: 16
                          minLength: 1
                          type: string
                        dateOrder:
                          description: "DMY or MDY: how to read a date such as 03/02/2018. Without it such dates are refused."
                          enum:
                          - DMY
                          - MDY
                          type: string
                        decimalSeparator:
                          description: "The decimal separator: a point (default) or a comma."
                          maxLength: 1
                          pattern: "^[.,]$"
                          type: string
                        delimiter:
                          description: "What separates fields; may be several characters. Default: found from the header."
                          maxLength: 16
                          minLength: 1
                          type: string
                        encoding:
                          description: "The character set, such as windows-1252 or IBM037. Default: UTF-8."
                          maxLength: 64
                          minLength: 1
                          type: string
                        escape:
                          description: "The character that escapes a quote inside a quoted field. Default: the quote, doubled."
                          maxLength: 1
                          type: string
                        extraFields:
                          description: "What to do about a named field that nothing uses: Fail (default), Ignore, or AddColumn to add a column for it."
                          enum:
                          - AddColumn
                          - Fail
                          - Ignore
                          type: string
                        fields:
                          description: "The fields of a file with no header, in order; for Fixed, with their positions."
                          items:
                            properties:
                              length:
                                description: "For Fixed: its length in bytes. Padding is trimmed, and a blank field is NULL."
                                maximum: 1.6777216E7
                                minimum: 1.0
                                type: integer
                              name:
                                description: The field's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                              scale:
                                description: "The number's implied decimal places. Default: 0."
                                maximum: 38.0
                                minimum: 0.0
                                type: integer
                              start:
                                description: "For Fixed: the position of its first byte, counted from 1."
                                maximum: 1.6777216E7
                                minimum: 1.0
                                type: integer
                              type:
                                description: "Text (default), or a number: Zoned (digits), Packed (COMP-3) or Binary (big-endian). The last two need recordLength."
                                enum:
                                - Binary
                                - Packed
                                - Text
                                - Zoned
                                type: string
                              unsigned:
                                description: "For Binary: whether the highest bit is part of the number. Default: false."
                                type: boolean
                            required:
                            - name
                            type: object
                          maxItems: 1600
                          minItems: 1
                          type: array
                        header:
                          description: "Whether each file names its fields in a header line. Without one they go by position. Default: true."
                          type: boolean
                        missingFields:
                          description: "What a column gets from a file or a JSON record that lacks its field: Default (an insert takes the column's default, and an update leaves it alone), Null or Fail."
                          enum:
                          - Default
                          - Fail
                          - "Null"
                          type: string
                        nullIf:
                          description: "Spellings that stand for NULL. Default: an unquoted empty field."
                          items:
                            type: string
                          maxItems: 32
                          type: array
                        positions:
                          description: "For Fixed: whether positions count Bytes or Characters. Default: Bytes, and a line that would read differently by characters is rejected."
                          enum:
                          - Bytes
                          - Characters
                          type: string
                        quote:
                          description: "The character that quotes a field; empty for none. Default: the double quote."
                          maxLength: 1
                          type: string
                        recordLength:
                          description: "For Fixed files with no line ends: the bytes in each record."
                          maximum: 1.6777216E7
                          minimum: 1.0
                          type: integer
                        recordsAt:
                          description: "For JSON: the path to the array of records in a document, such as data.items."
                          maxLength: 1024
                          minLength: 1
                          type: string
                        sheet:
                          description: "For Excel: the sheet's name. Default: the only sheet with data."
                          maxLength: 253
                          minLength: 1
                          type: string
                        shortRecords:
                          description: "What to do with a record that has too few fields: Reject (default), or Pad with NULL."
                          enum:
                          - Pad
                          - Reject
                          type: string
                        skipLines:
                          description: "Lines to pass over at the top of each file. Default: 0."
                          maximum: 1000000.0
                          minimum: 0.0
                          type: integer
                        timeZone:
                          description: "The zone of timestamps that carry no offset, such as Europe/Paris. Default: UTC."
                          maxLength: 64
                          minLength: 1
                          type: string
                        trailer:
                          description: The line at which each file's records end. A file without it fails.
                          properties:
                            countField:
                              description: "Which of its fields, from 1, counts the records. For Fixed: which group of the expression."
                              maximum: 1600.0
                              minimum: 1.0
                              type: integer
                            match:
                              description: A regular expression for the start of the line.
                              maxLength: 1024
                              minLength: 1
                              type: string
                          required:
                          - match
                          type: object
                        type:
                          description: "CSV, Text (COPY's), Fixed, JSON (lines or one array), Parquet or Excel. Default: by file name, else CSV."
                          enum:
                          - CSV
                          - Excel
                          - Fixed
                          - JSON
                          - Parquet
                          - Text
                          type: string
                      type: object
                    keyColumns:
                      description: Replaces spec.keyColumns.
                      items:
                        type: string
                      maxItems: 32
                      minItems: 1
                      type: array
                    maxShrink:
                      description: Replaces spec.maxShrink.
                      maxLength: 4
                      pattern: "^(100|[1-9]?[0-9])%$"
                      type: string
                    mode:
                      description: Replaces spec.mode.
                      enum:
                      - Append
                      - Delete
                      - Replace
                      - Sync
                      - Update
                      - Upsert
                      type: string
                    onDuplicate:
                      description: Replaces spec.onDuplicate.
                      enum:
                      - Reject
                      - Skip
                      type: string
                    onDuplicateFile:
                      description: Replaces spec.onDuplicateFile.
                      enum:
                      - Fail
                      - Load
                      - Skip
                      type: string
                    onFileChanged:
                      description: Replaces spec.onFileChanged.
                      enum:
                      - Fail
                      - Reload
                      - Skip
                      type: string
                    onMissing:
                      description: Replaces spec.onMissing.
                      enum:
                      - Reject
                      - Skip
                      type: string
                    path:
                      description: "Its files: a name or a glob within the source."
                      maxLength: 1024
                      minLength: 1
                      type: string
                    records:
                      description: Replaces spec.records.
                      properties:
                        from:
                          description: "The first record to load, counted from 1. Default: 1."
                          maximum: 1.0E15
                          minimum: 1.0
                          type: integer
                        through:
                          description: "The last record to load. Default: the file's last."
                          maximum: 1.0E15
                          minimum: 1.0
                          type: integer
                      type: object
                    replace:
                      description: Replaces spec.replace.
                      properties:
                        strategy:
                          description: "Delete (default), or Truncate, which is faster and leaves no dead rows, but makes readers wait."
                          enum:
                          - Delete
                          - Truncate
                          type: string
                      type: object
                    replaceWhere:
                      description: Replaces spec.replaceWhere.
                      maxLength: 32768
                      minLength: 1
                      type: string
                    table:
                      description: "The table, as SQL would name it."
                      maxLength: 1024
                      minLength: 1
                      type: string
                    updateWhere:
                      description: Replaces spec.updateWhere.
                      maxLength: 32768
                      minLength: 1
                      type: string
                    upsert:
                      description: Replaces spec.upsert.
                      properties:
                        strategy:
                          description: InsertFirst suits a mostly empty table and UpdateFirst a mostly full one. Heuristic (default) takes whichever succeeded more in the last window.
                          enum:
                          - Heuristic
                          - InsertFirst
                          - UpdateFirst
                          type: string
                        window:
                          description: "How many recent records Heuristic looks at. Default: 100."
                          maximum: 1000000.0
                          minimum: 1.0
                          type: integer
                      type: object
                    where:
                      description: Replaces spec.where.
                      maxLength: 32768
                      minLength: 1
                      type: string
                  required:
                  - path
                  - table
                  type: object
                maxItems: 256
                minItems: 1
                type: array
              target:
                description: The database and the table to load.
                properties:
                  auth:
                    description: "Password, or Aws, Gcp or Azure: a token of the pod's identity in that cloud, sent only over verified TLS. Default: Password."
                    enum:
                    - Aws
                    - Azure
                    - Gcp
                    - Password
                    type: string
                  caSecretName:
                    description: Another Secret whose ca.crt verifies the server.
                    maxLength: 253
                    pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    type: string
                  create:
                    description: "Creates a missing table as loadjob init proposes it, with keyColumns as its primary key. Default: false."
                    type: boolean
                  database:
                    description: "The database, if the Secret names none."
                    maxLength: 253
                    minLength: 1
                    type: string
                  deferIndexes:
                    description: "Builds an empty table's non-unique indexes after the load. Default: false."
                    type: boolean
                  host:
                    description: "The server's name or address, or several with commas, if the Secret names none."
                    maxLength: 1024
                    minLength: 1
                    type: string
                  journalSchema:
                    description: "The schema that holds the journal and the rejects. Default: loadjob."
                    maxLength: 63
                    minLength: 1
                    type: string
                  port:
                    description: "The server's port, if the Secret names no server. Default: 5432."
                    maximum: 65535.0
                    minimum: 1.0
                    type: integer
                  secretKeys:
                    description: "The Secret's own names for its keys, such as {password: postgres-password}."
                    properties:
                      dbname:
                        description: The key that holds the database's name.
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                      host:
                        description: The key that holds the host.
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                      password:
                        description: The key that holds the password.
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                      port:
                        description: The key that holds the port.
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                      uri:
                        description: The key that holds the libpq URI.
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                      username:
                        description: The key that holds the role's name.
                        maxLength: 253
                        pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                        type: string
                    type: object
                  secretName:
                    description: "A Secret with the keys host, port, dbname, username and password, or uri; optionally sslmode, ca.crt, tls.crt and tls.key. Required, unless host, database and username are set."
                    maxLength: 253
                    pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    type: string
                  table:
                    description: "The table, as SQL would name it, such as sales.orders. Required, unless the job has tables."
                    maxLength: 1024
                    minLength: 1
                    type: string
                  username:
                    description: "The role, if the Secret names none."
                    maxLength: 253
                    minLength: 1
                    type: string
                type: object
                x-kubernetes-validations:
                - message: "secretName is required, unless host, database and username are set and secretKeys is not"
                  rule: has(self.secretName) || !(!(has(self.host)) || !(has(self.database)) || !(has(self.username)) || has(self.secretKeys))
              tenacity:
                description: "How long to keep trying to log on; 0s is one try. Default: the budget's, else 4h."
                maxLength: 44
                pattern: "^([0-9]{1,5}([.][0-9]{1,3})?(ms|s|m|h)){1,4}$"
                type: string
              updateWhere:
                description: "An SQL condition over the rows old and new. A record whose row fails it updates nothing, and counts as skipped."
                maxLength: 32768
                minLength: 1
                type: string
              upsert:
                description: "How Upsert and Sync order their statements. It changes speed, never the result."
                properties:
                  strategy:
                    description: InsertFirst suits a mostly empty table and UpdateFirst a mostly full one. Heuristic (default) takes whichever succeeded more in the last window.
                    enum:
                    - Heuristic
                    - InsertFirst
                    - UpdateFirst
                    type: string
                  window:
                    description: "How many recent records Heuristic looks at. Default: 100."
                    maximum: 1000000.0
                    minimum: 1.0
                    type: integer
                type: object
              where:
                description: "An SQL condition over the fields (as text), _file, _line and _run. Other records count as skipped."
                maxLength: 32768
                minLength: 1
                type: string
            required:
            - source
            - target
            type: object
            description: What is asked for.
            x-kubernetes-validations:
            - message: sleep must be at least 1s
              rule: '!(has(self.sleep)) || duration(self.sleep) >= duration(''1s'')'
            - message: upsert applies only to the modes Upsert and Sync
              rule: "!(has(self.upsert)) || has(self.tables) || has(self.mode) && self.mode in ['Upsert', 'Sync']"
            - message: "updateWhere applies only to the modes Upsert, Update and Sync"
              rule: "!(has(self.updateWhere)) || has(self.tables) || has(self.mode) && self.mode in ['Upsert', 'Update', 'Sync']"
            - message: replace applies only to the mode Replace
              rule: "!(has(self.replace)) || has(self.tables) || has(self.mode) && self.mode in ['Replace']"
            - message: replaceWhere applies only to the modes Replace and Sync
              rule: "!(has(self.replaceWhere)) || has(self.tables) || has(self.mode) && self.mode in ['Replace', 'Sync']"
            - message: "target.table is required, unless the job has tables"
              rule: '!(has(self.target)) || has(self.target) && has(self.target.table) || has(self.tables)'
            - message: "tables cannot be combined with target.table, source.configMap.key or estimatePartitions"
              rule: '!(has(self.tables)) || !(has(self.target) && has(self.target.table) || has(self.source) && has(self.source.configMap) && has(self.source.configMap.key) || has(self.estimatePartitions))'
            - message: "source.configMap.key is required, unless the job has tables"
              rule: '!(has(self.source) && has(self.source.configMap)) || has(self.source) && has(self.source.configMap) && has(self.source.configMap.key) || has(self.tables)'
            - message: "source.plugin lasts for one command, so it cannot be combined with follow, schedule or source.archive"
              rule: '!(has(self.source) && has(self.source.plugin)) || !(has(self.follow) || has(self.schedule) || has(self.source) && has(self.source.archive))'
            - message: onFileError must be Skip for source.archive.failedTo to apply
              rule: "!(has(self.source) && has(self.source.archive) && has(self.source.archive.failedTo)) || has(self.onFileError) && self.onFileError in ['Skip']"
            - message: follow cannot be combined with schedule or estimatePartitions
              rule: '!(has(self.follow)) || !(has(self.schedule) || has(self.estimatePartitions))'
            - message: "parallelism applies only to the mode Append, since the result of another depends on the order of the files"
              rule: "!(has(self.parallelism) && self.parallelism > 1) || has(self.tables) || !(has(self.mode)) || has(self.mode) && self.mode in ['Append']"
            - message: "parallelism cannot be combined with estimatePartitions, which needs all records in one place"
              rule: '!(has(self.parallelism) && self.parallelism > 1) || !(has(self.estimatePartitions))'
            - message: "parallelism cannot be combined with source.plugin, whose files go to one pod"
              rule: '!(has(self.parallelism) && self.parallelism > 1) || !(has(self.source) && has(self.source.plugin))'
          status:
            properties:
              admission:
                description: The job's tries to log on.
                properties:
                  attempts:
                    description: "The first try, and each one after a sleep."
                    type: integer
                  deadline:
                    description: When the last try is due.
                    format: date-time
                    type: string
                  lastAttemptAt:
                    description: "When the latest try was made, or refused by the database."
                    format: date-time
                    type: string
                  nextAttemptAt:
                    description: When the next try is due. Freed sessions admit the job sooner.
                    format: date-time
                    type: string
                  sleep:
                    description: The sleep in force.
                    properties:
                      setBy:
                        description: "Where it comes from: Runtime (an annotation), Spec, Config (the budget) or Default."
                        enum:
                        - Config
                        - Default
                        - Runtime
                        - Spec
                        type: string
                      value:
                        description: The duration.
                        type: string
                    required:
                    - setBy
                    - value
                    type: object
                  tenacity:
                    description: The tenacity in force.
                    properties:
                      setBy:
                        description: "Where it comes from: Runtime (an annotation), Spec, Config (the budget) or Default."
                        enum:
                        - Config
                        - Default
                        - Runtime
                        - Spec
                        type: string
                      value:
                        description: The duration.
                        type: string
                    required:
                    - setBy
                    - value
                    type: object
                  waitingSince:
                    description: When the first try was made.
                    format: date-time
                    type: string
                required:
                - deadline
                - lastAttemptAt
                - sleep
                - tenacity
                - waitingSince
                type: object
              attempt:
                description: "The current attempt: one grant, and the pods that share it."
                properties:
                  activeMillis:
                    description: For how many milliseconds the run held sessions in earlier attempts.
                    type: integer
                  activeSince:
                    description: Since when the run has held sessions in this attempt; see spec.activeDeadline.
                    format: date-time
                    type: string
                  failures:
                    description: Faults that this run has resumed after since it last made progress; see spec.backoffLimit.
                    type: integer
                  furthest:
                    description: The most records that the run had read at any fault. Getting past it is progress.
                    type: integer
                  grant:
                    description: The number of the last change of its grant that the loader has answered.
                    type: integer
                  notBefore:
                    description: When the job queues again after a fault.
                    format: date-time
                    type: string
                  number:
                    description: Rises over the job's whole life. Grants and pod names carry it.
                    type: integer
                  podUid:
                    description: "The first pod of this attempt. Without slots, no other may run."
                    type: string
                  settings:
                    description: "A digest of the settings that the pod was given. When it changes, the pod is replaced."
                    type: string
                  slots:
                    description: "With spec.parallelism, a slot for each pod that may run."
                    items:
                      properties:
                        failures:
                          description: Pods that it has lost since the run last made progress; see spec.backoffLimit.
                          type: integer
                        furthest:
                          description: The most records that the run had read at any such loss.
                          type: integer
                        notBefore:
                          description: When a pod that was lost may be replaced.
                          format: date-time
                          type: string
                        number:
                          description: The number in the name of its present or next pod.
                          type: integer
                        podUid:
                          description: The one pod that may run in it. Unset while it is empty.
                          type: string
                        stopping:
                          description: "Whether that pod is to end, as it has no session or does not start."
                          type: boolean
                      type: object
                    type: array
                  usable:
                    description: The most sessions that the loader could put to work; 0 until it has said.
                    type: integer
                type: object
              completionTime:
                description: When the run ended.
                format: date-time
                type: string
              conditions:
                description: "For kubectl wait, Flux, Argo CD and Helm."
                items:
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      format: date-time
                      type: string
                    message:
                      description: "The job's message, on Ready and on the conditions that are true."
                      type: string
                    observedGeneration:
                      description: The generation that the condition was judged at.
                      type: integer
                    reason:
                      description: The job's reason.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Admitted, Reconciling, Stalled, Ready, Complete, Failed or Finished (either ending)."
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
              deferredIndexes:
                description: The indexes that deferIndexes has dropped and that are not yet built again. An empty list means that some may be.
                items:
                  type: string
                type: array
              dependencyLoadTime:
                description: The latest lastLoadTime among the jobs in dependsOn that this job has run after.
                format: date-time
                type: string
              files:
                description: What became of the run's files.
                properties:
                  alreadyLoaded:
                    description: Files that an earlier run had loaded.
                    type: integer
                  loaded:
                    description: Files that this run loaded.
                    type: integer
                  skipped:
                    description: Files that onFileError has set aside.
                    type: integer
                  total:
                    description: Files that the source matches.
                    type: integer
                type: object
              follow:
                description: The lag and backlog of a job that follows its source.
                properties:
                  backlogBytes:
                    description: Bytes that have been found and are not yet loaded.
                    type: integer
                  backlogFiles:
                    description: Files that have been found and are not yet loaded.
                    type: integer
                  caughtUp:
                    description: Whether the pod has once loaded all that it found. The job is then Ready.
                    type: boolean
                  lagSeconds:
                    description: How long ago the oldest of them was found; 0 if there is none.
                    type: integer
                  wantsSessions:
                    description: Whether there is something to load now.
                    type: boolean
                type: object
              history:
                description: "The last few finished runs, newest first."
                items:
                  properties:
                    completionTime:
                      description: When it ended.
                      format: date-time
                      type: string
                    number:
                      description: The run's number.
                      type: integer
                    phase:
                      description: Succeeded or Failed.
                      enum:
                      - Failed
                      - Running
                      - Succeeded
                      - Suspended
                      - Waiting
                      type: string
                    read:
                      description: Records read.
                      type: integer
                    reason:
                      description: The reason that it ended with.
                      type: string
                    rejected:
                      description: Records rejected.
                      type: integer
                    startTime:
                      description: When it began.
                      format: date-time
                      type: string
                  required:
                  - completionTime
                  - phase
                  - reason
                  type: object
                type: array
              lastLoadTime:
                description: When the job last changed its table. The jobs that depend on it then run again.
                format: date-time
                type: string
              lastScheduleTime:
                description: When the schedule last started a run.
                format: date-time
                type: string
              lastSuccessfulTime:
                description: When a run last succeeded.
                format: date-time
                type: string
              message:
                description: "Why, in a sentence; on failure, what to do."
                type: string
              nextScheduleTime:
                description: When the schedule starts the next run. Absent until the current run has ended.
                format: date-time
                type: string
              observedGeneration:
                default: -1
                description: The generation of the spec that this status reflects; -1 until the operator has seen the job.
                type: integer
              pack:
                description: The records per request and transaction.
                properties:
                  effective:
                    description: The size in use.
                    type: integer
                  reason:
                    description: Why it is that size.
                    type: string
                  requested:
                    description: "spec.pack, if set."
                    type: integer
                type: object
              partitionBoundaries:
                description: The keys that spec.estimatePartitions asked for.
                items:
                  type: string
                type: array
              phase:
                description: "Waiting, Running, Succeeded, Failed or Suspended."
                enum:
                - Failed
                - Running
                - Succeeded
                - Suspended
                - Waiting
                type: string
              podName:
                description: "The latest loader pod, or one of them."
                type: string
              progress:
                description: How far the run has come.
                properties:
                  bytesRead:
                    description: Bytes read from the source.
                    type: integer
                  bytesTotal:
                    description: "The source's size, if known."
                    type: integer
                  eta:
                    description: The time left at that rate.
                    type: string
                  percent:
                    description: The share of the source that is done; absent when its size is unknown.
                    type: integer
                  rowsPerSecond:
                    description: Records per second.
                    type: integer
                type: object
              reason:
                description: "Why, in one word."
                type: string
              rejects:
                description: The first few rejected records. All are in the journal schema's table rejects.
                items:
                  properties:
                    column:
                      description: "The column at fault, if one is."
                      type: string
                    file:
                      description: The file.
                      type: string
                    line:
                      description: "The line on which the record starts, counted from 1."
                      type: integer
                    message:
                      description: The cause.
                      type: string
                    table:
                      description: "The table, if the job has several."
                      type: string
                  required:
                  - file
                  - message
                  type: object
                type: array
              restore:
                description: Set while deferIndexes may leave indexes dropped.
                properties:
                  active:
                    description: Whether the current attempt only builds the indexes.
                    type: boolean
                  budgetName:
                    description: The spec's budget when the indexes were dropped.
                    type: string
                  problem:
                    description: Why the operator gave up building them.
                    type: string
                  runFailure:
                    description: The message that the job fails with afterwards.
                    type: string
                  target:
                    description: The spec's target when the indexes were dropped.
                    properties:
                      auth:
                        description: "Password, or Aws, Gcp or Azure: a token of the pod's identity in that cloud, sent only over verified TLS. Default: Password."
                        enum:
                        - Aws
                        - Azure
                        - Gcp
                        - Password
                        type: string
                      caSecretName:
                        description: Another Secret whose ca.crt verifies the server.
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      create:
                        description: "Creates a missing table as loadjob init proposes it, with keyColumns as its primary key. Default: false."
                        type: boolean
                      database:
                        description: "The database, if the Secret names none."
                        maxLength: 253
                        minLength: 1
                        type: string
                      deferIndexes:
                        description: "Builds an empty table's non-unique indexes after the load. Default: false."
                        type: boolean
                      host:
                        description: "The server's name or address, or several with commas, if the Secret names none."
                        maxLength: 1024
                        minLength: 1
                        type: string
                      journalSchema:
                        description: "The schema that holds the journal and the rejects. Default: loadjob."
                        maxLength: 63
                        minLength: 1
                        type: string
                      port:
                        description: "The server's port, if the Secret names no server. Default: 5432."
                        maximum: 65535.0
                        minimum: 1.0
                        type: integer
                      secretKeys:
                        description: "The Secret's own names for its keys, such as {password: postgres-password}."
                        properties:
                          dbname:
                            description: The key that holds the database's name.
                            maxLength: 253
                            pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                            type: string
                          host:
                            description: The key that holds the host.
                            maxLength: 253
                            pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                            type: string
                          password:
                            description: The key that holds the password.
                            maxLength: 253
                            pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                            type: string
                          port:
                            description: The key that holds the port.
                            maxLength: 253
                            pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                            type: string
                          uri:
                            description: The key that holds the libpq URI.
                            maxLength: 253
                            pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                            type: string
                          username:
                            description: The key that holds the role's name.
                            maxLength: 253
                            pattern: "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"
                            type: string
                        type: object
                      secretName:
                        description: "A Secret with the keys host, port, dbname, username and password, or uri; optionally sslmode, ca.crt, tls.crt and tls.key. Required, unless host, database and username are set."
                        maxLength: 253
                        pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                        type: string
                      table:
                        description: "The table, as SQL would name it, such as sales.orders. Required, unless the job has tables."
                        maxLength: 1024
                        minLength: 1
                        type: string
                      username:
                        description: "The role, if the Secret names none."
                        maxLength: 253
                        minLength: 1
                        type: string
                    type: object
                required:
                - budgetName
                - target
                type: object
              rows:
                description: What became of the run's records.
                properties:
                  deleted:
                    description: Records that deleted a row.
                    type: integer
                  inserted:
                    description: Records that added a row.
                    type: integer
                  pruned:
                    description: Rows that Replace or Sync removed.
                    type: integer
                  read:
                    description: "Records read: the sum of the other counters, pruned aside."
                    type: integer
                  rejected:
                    description: Records stored as rejects.
                    type: integer
                  skipped:
                    description: "Records passed over: empty, filtered out or dropped."
                    type: integer
                  unchanged:
                    description: Records that equalled their row.
                    type: integer
                  updated:
                    description: Records that changed a row.
                    type: integer
                type: object
              run:
                description: "The current run: a pass over the source, which lasts until it succeeds."
                properties:
                  fingerprint:
                    description: "A digest of what is loaded. When it changes, the job is triggered."
                    type: string
                  number:
                    description: "The run's number, from 1, as in the journal and its rejects."
                    type: integer
                  requestedAt:
                    description: The last value of the annotation loadjob.dev/requestedAt that was acted on.
                    type: string
                  trigger:
                    description: "What last started the run: Created, Changed, Requested, Scheduled or Dependency."
                    enum:
                    - Changed
                    - Created
                    - Dependency
                    - Requested
                    - Scheduled
                    type: string
                  triggers:
                    description: "How often the job has been triggered. Default: the run's number."
                    type: integer
                required:
                - fingerprint
                - trigger
                type: object
              sessions:
                description: Database sessions held now.
                type: integer
              skippedFiles:
                description: The latest few bad files that were set aside.
                items:
                  properties:
                    file:
                      description: The file's name.
                      type: string
                    message:
                      description: "What is wrong with it, in a sentence."
                      type: string
                    reason:
                      description: "What is wrong with it, in one word."
                      type: string
                    recordsLoaded:
                      description: "The records before the fault, which stay loaded."
                      type: integer
                  required:
                  - file
                  - message
                  - reason
                  type: object
                type: array
              startTime:
                description: When the run was last triggered.
                format: date-time
                type: string
              tables:
                description: "The same by table, if the job has spec.tables."
                items:
                  properties:
                    files:
                      description: What became of its files.
                      properties:
                        alreadyLoaded:
                          description: Files that an earlier run had loaded.
                          type: integer
                        loaded:
                          description: Files that this run loaded.
                          type: integer
                        skipped:
                          description: Files that onFileError has set aside.
                          type: integer
                        total:
                          description: Files that the source matches.
                          type: integer
                      type: object
                    rows:
                      description: What became of its records.
                      properties:
                        deleted:
                          description: Records that deleted a row.
                          type: integer
                        inserted:
                          description: Records that added a row.
                          type: integer
                        pruned:
                          description: Rows that Replace or Sync removed.
                          type: integer
                        read:
                          description: "Records read: the sum of the other counters, pruned aside."
                          type: integer
                        rejected:
                          description: Records stored as rejects.
                          type: integer
                        skipped:
                          description: "Records passed over: empty, filtered out or dropped."
                          type: integer
                        unchanged:
                          description: Records that equalled their row.
                          type: integer
                        updated:
                          description: Records that changed a row.
                          type: integer
                      type: object
                    table:
                      description: The table.
                      type: string
                  required:
                  - files
                  - rows
                  - table
                  type: object
                type: array
              upsert:
                description: Which statement an upsert tries first.
                properties:
                  firstAction:
                    description: Insert or Update.
                    enum:
                    - Insert
                    - Update
                    type: string
                  switches:
                    description: How often Heuristic has changed it.
                    type: integer
                required:
                - firstAction
                type: object
            type: object
            description: Written by the operator alone.
            default:
              observedGeneration: -1
        type: object
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
