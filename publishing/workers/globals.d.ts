/** Every file of one build, with its SHA-256. The build writes this at the top of the service worker. */
declare const FILES: Record<string, string>;
