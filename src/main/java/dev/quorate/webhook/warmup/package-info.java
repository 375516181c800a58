/** Has the webhook judge samples before it says that it is ready. */
package dev.quorate.webhook.warmup;
