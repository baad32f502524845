/** A file cannot be read or written as asked. The message says why, and what to do. */
export class FileError extends Error {}
