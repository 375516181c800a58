# Every warning fails the check. Old problems and waived findings stay info.
severities:
  error: error
  warning: error
rules:
  single-failure-domain: warning
