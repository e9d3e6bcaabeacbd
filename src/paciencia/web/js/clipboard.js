/**
 * Put a field's text on the clipboard. Failing that, the field is shown with its text selected.
 * @param {HTMLTextAreaElement | HTMLInputElement} field
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but there the older way still works.
    field.hidden = false;
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}
