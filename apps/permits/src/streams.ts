// The streams that only the permits service reads and writes. `shadowright streams` and the access table see every export.
export {};
