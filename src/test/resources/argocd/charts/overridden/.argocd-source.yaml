path: charts/echo
helm:
  releaseName: from-file
  parameters: [{name: from, value: folder}]
  valuesObject: {folder: true, removed: null}
