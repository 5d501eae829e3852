// Starts the page only where it can run. Elsewhere the plain words in its HTML stay in view.
// This file must itself run in any browser, so it keeps to the oldest syntax.
// The first feature came with Chromium 87, which some televisions have, and the second with
// Safari 15 and Firefox 89.
var probe = /Chrome\//.test(navigator.userAgent) ? ["inset", "0"] : ["aspect-ratio", "1"];
if (window.CSS && CSS.supports(probe[0], probe[1]) && window.Intl && Intl.ListFormat) {
  document.documentElement.className = "supported";
  var script = document.createElement("script");
  script.type = "module";
  script.src = "/static/js/main/" + document.documentElement.getAttribute("data-device") + ".js";
  document.addEventListener("DOMContentLoaded", function () {
    document.head.appendChild(script);
  });
}
