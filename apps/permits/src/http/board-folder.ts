/** Where the built board is. A bundle replaces this module, since it keeps the board beside itself. */
export const BOARD_FOLDER = new URL('../../../board/dist/', import.meta.url);
