// Added to a copy of the report. It replaces the page by a count of what it saw, and any faults.
const faults = [];
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const saved = (link) =>
  new TextDecoder().decode(Uint8Array.from(atob(link.href.split(",")[1]), (c) => c.charCodeAt(0)));

function overlap(a, b) {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
}

function checkLabels(name, svg) {
  const frame = box(svg);
  const upright = [];
  for (const text of all("text", svg)) {
    const place = box(text);
    if (place.left < frame.left - 1 || place.right > frame.right + 1 ||
        place.top < frame.top - 1 || place.bottom > frame.bottom + 1)
      faults.push(`${name}: ${text.textContent} is cut off`);
    if (/rotate\(-35/.test(text.getAttribute("transform"))) continue;
    if (upright.some((other) => overlap(place, other)))
      faults.push(`${name}: ${text.textContent} overlaps`);
    upright.push(place);
  }
}

for (const figure of all("figure")) {
  const svg = figure.querySelector("svg");
  checkLabels(figure.id, svg);
  if (box(svg).height < 200 || /nan|inf/.test(svg.outerHTML.replace(/<desc>.*<\/desc>/, "")))
    faults.push(`${figure.id} is not drawn`);
  const picture = saved(figure.querySelector('a[download$=".svg"]'));
  const copy = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  if (copy.outerHTML !== new XMLSerializer().serializeToString(svg))
    faults.push(`${figure.id} saves another picture`);
  const lines = saved(figure.querySelector('a[download$=".csv"]')).trim().split("\n");
  if (lines.length < 4 || new Set(lines.map((line) => line.split(",").length)).size !== 1)
    faults.push(`${figure.id} saves no table`);
}

for (const fraction of all("mfrac"))
  if (box(fraction.children[0]).bottom > box(fraction.children[1]).top + 1)
    faults.push("a fraction is not stacked");
for (const element of all("dd, html"))
  if (element.scrollWidth > element.clientWidth + 3)
    faults.push(`too wide: ${element.textContent.slice(0, 40)}`);
for (const link of all('a[href^="#"]'))
  if (!document.querySelector(link.hash)) faults.push(`${link.hash} leads nowhere`);
if (all('[src], [href]:not([href^="#"]):not([href^="data:"])').length)
  faults.push("the page is not self-contained");

document.body.textContent =
  `figures: ${all("figure").length}; typeset: ${all("mfrac").length > 0}; faults: [${faults}]`;
