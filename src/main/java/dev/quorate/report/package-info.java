/** One class for each output format. */
package dev.quorate.report;
