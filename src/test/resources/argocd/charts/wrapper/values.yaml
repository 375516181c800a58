inner: {last: wrapper}
