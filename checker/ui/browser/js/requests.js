// Calls to our own routes.

const STALLED_MILLISECONDS = 30000;

// Gives the status and the JSON. The status is 0 if the laptop was not reached. Only a stall ends a slow upload.
export function request(method, path, body = null, onProgress = () => {}) {
  return new Promise((resolve) => {
    const call = new XMLHttpRequest();
    let timer;
    const stillGoing = () => {
      clearTimeout(timer);
      timer = setTimeout(() => call.abort(), STALLED_MILLISECONDS);
    };
    call.open(method, `/deckcheck/${path}`);
    call.setRequestHeader("X-Deckcheck", "1");
    call.responseType = "json";
    call.upload.onprogress = (progress) => {
      stillGoing();
      onProgress(progress.loaded / progress.total);
    };
    call.onloadend = () => {
      clearTimeout(timer);
      resolve({ status: call.response ? call.status : 0, ...call.response });
    };
    stillGoing();
    call.send(body);
  });
}
