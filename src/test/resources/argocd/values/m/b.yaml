later: {ab: b, bz: b, bc: b, bd: b, be: b}
