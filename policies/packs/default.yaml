# Harm to data or quorum fails the check, and a weakness only warns.
# Each key is what a rule makes of a finding, and its value is the severity that is reported.
severities:
  error: error
  warning: warning
