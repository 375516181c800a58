/** Looks at a running StatefulSet, and says whether and how it can be adopted. The command and the operator both ask this. */
package dev.quorate.survey;
