// Starts the page only where it can run. Elsewhere the plain words in its HTML stay in view.
// This file must itself run in any browser, so it keeps to the oldest syntax.
if (window.CSS && CSS.supports("aspect-ratio", "1") && window.Intl && Intl.ListFormat) {
  document.documentElement.className = "supported";
  var script = document.createElement("script");
  script.type = "module";
  script.src = "/static/js/main/" + document.documentElement.getAttribute("data-device") + ".js";
  document.addEventListener("DOMContentLoaded", function () {
    document.head.appendChild(script);
  });
}
