// Elements and requests. Text only ever enters the page as text nodes and attribute values.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

// As `fill`, but what is the same stays, so that a selection or a click in progress survives.
export function refresh(parent, ...children) {
  const fresh = html("div", {}, children);
  (function patch(old, now) {
    const wanted = [...now.childNodes];
    wanted.forEach((node, place) => {
      const held = old.childNodes[place];
      if (!held) old.append(node);
      else if (held.cloneNode().isEqualNode(node.cloneNode())) patch(held, node);
      else held.replaceWith(node);
    });
    while (old.childNodes.length > wanted.length) old.lastChild.remove();
  })(parent, fresh);
}

export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

export const ofCamera = (name, what) => `api/cameras/${encodeURIComponent(name)}/${what}`;

export const link = (page, name) => `#/${page}/${encodeURIComponent(name)}`;

export async function ask(path, method = "GET", body = undefined) {
  const signal = AbortSignal.timeout(method === "GET" ? 10_000 : 120_000);
  const answer = await fetch(path, { method, signal, body: body && JSON.stringify(body) });
  if (answer.status === 401) location.reload();
  const value = await answer.json().catch(() => ({}));
  if (!answer.ok) throw Object.assign(new Error(value.error ?? answer.statusText), { status: answer.status });
  return value;
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
