later: {az: z, bz: z, cz: z, dz: z, ez: z}
