// A classic script, because it must run where the page's modules cannot. It then says why.
import(/** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]")).src).catch(() => {
  const notice = document.createElement("p");
  notice.className = "notice warning unstarted";
  notice.role = "alert";
  notice.textContent =
    location.protocol === "file:"
      ? "Browsers do not run BPE Lab from a folder on this computer. Put the folder on a web site, or run " +
        "“python3 -m http.server” in it and open the address that this prints."
      : "A part of BPE Lab could not be downloaded, or this browser is too old for it. Reload the page to try again. " +
        "Your work is still in the address and in this browser.";
  document.body.replaceChildren(notice);
});
