"""The places that can keep text: files, a browser, or memory."""
