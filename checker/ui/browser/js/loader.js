// The script of every component. It loads the real modules once, and hands the component to them.

export default async function (component) {
  window.deckcheck ??= load(component.data.version);
  (await window.deckcheck).mount(component);
}

async function load(version) {
  // A browser remembers an import that failed, so each try has its own address.
  for (let attempt = 0; ; attempt++) {
    try {
      return await import(`${location.origin}/deckcheck/files/${version}-${attempt}/main.js`);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
