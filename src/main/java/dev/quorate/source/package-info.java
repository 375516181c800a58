/** Where manifests come from: files, folders, standard input and Git. */
package dev.quorate.source;
