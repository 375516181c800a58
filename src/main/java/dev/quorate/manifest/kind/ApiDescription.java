package dev.quorate.manifest.kind;

/** A user's description of a kind, which its objects carry so that whatever compares them finds it. */
public interface ApiDescription {}
