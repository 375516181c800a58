customRules:
  - id: sample/three-voters
    require: after.voters >= 3 || ["dev", "test"].exists(stage, object.metadata.name.startsWith(stage))
    message: There are too few voters.
    remedy: Run three.
