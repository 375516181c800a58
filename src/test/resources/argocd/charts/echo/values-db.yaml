last: values-db
beside: true
