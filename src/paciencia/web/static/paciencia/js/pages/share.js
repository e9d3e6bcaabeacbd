/**
 * Put a field's text on the clipboard. Over plain HTTP there is none, so the text is shown and
 * selected instead.
 * @param {HTMLTextAreaElement} field
 * @returns {Promise<string>} what to tell the player
 */
export async function share(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied your result.";
  } catch {
    field.hidden = false;
    field.focus();
    field.select();
    return "Your result is selected, ready to copy.";
  }
}
