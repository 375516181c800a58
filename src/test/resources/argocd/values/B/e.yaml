later: {ae: e, ez: e, be: e, ce: e, de: e}
