// A camera's photo, made as small as reading allows, so that it crosses a slow network sooner.

const QUALITIES = [0.85, 0.75, 0.65, 0.5];

// Any other file is given back as it is, and so is a photo that this browser cannot open.
export async function shrunk(file, { pixels, bytes }) {
  if (file.size <= bytes || !/^image\/(jpeg|hei[cf])$/.test(file.type)) return file;
  try {
    const photo = await createImageBitmap(file);
    const scale = Math.min(1, Math.sqrt(pixels / (photo.width * photo.height)));
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [Math.floor(photo.width * scale), Math.floor(photo.height * scale)];
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(photo, 0, 0, canvas.width, canvas.height);
    photo.close();
    let smaller;
    for (const quality of QUALITIES) {
      smaller = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
      if (smaller.size <= bytes) break;
    }
    canvas.width = 0; // or Safari keeps the memory
    return smaller.size < file.size ? smaller : file;
  } catch {
    return file;
  }
}
