later: {ac: c, cz: c, bc: c, cd: c, ce: c}
