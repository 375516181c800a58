later: {ad: d, dz: d, bd: d, cd: d, de: d}
