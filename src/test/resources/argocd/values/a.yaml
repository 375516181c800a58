later: {az: a, ab: a, ac: a, ad: a, ae: a}
