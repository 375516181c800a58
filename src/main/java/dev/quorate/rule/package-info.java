/** One class for each rule. Rules judge the model, and never name an API's fields. */
package dev.quorate.rule;
