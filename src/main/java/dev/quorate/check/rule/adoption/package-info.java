/** What may happen to a StatefulSet, and to the cluster that adopts it, in each phase. */
package dev.quorate.check.rule.adoption;
