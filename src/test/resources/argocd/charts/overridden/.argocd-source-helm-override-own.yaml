helm:
  parameters: [{name: own, value: $ARGOCD_APP_NAME}]
