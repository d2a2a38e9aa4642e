/** Where the commands are. A bundle replaces this module, since it lies elsewhere. */
export const BIN_FOLDER = new URL('../../../../bin/', import.meta.url);
