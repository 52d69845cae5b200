/** Such as "a, b, …". @param {(string | number)[]} all @param {number} most */
export const firstFew = (all, most) =>
  all.slice(0, most).join(", ") + (all.length > most ? ", …" : "");
