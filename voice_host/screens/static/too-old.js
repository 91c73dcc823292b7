// Tells a browser that cannot show the pages. Written in the JavaScript of 2009, so that any of them can run it.

(function () {
  var styles = window.CSS && CSS.supports && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh");
  if (styles && window.EventSource && window.BroadcastChannel && window.HTMLDialogElement) return;
  document.getElementById("too-old").removeAttribute("hidden");
})();
