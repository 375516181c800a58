/** Where manifests come from: files, folders and standard input. */
package dev.quorate.source;
