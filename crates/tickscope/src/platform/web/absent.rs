//! Globals that browsers have and tickscope doesn't, so that a `ReferenceError` can say whose fault it is.

const WELL_KNOWN: &str = "
    Animation AudioContext CSS Cache CompressionStream CryptoKey DOMMatrix DataTransfer DecompressionStream
    FileList FontFace ImageData MediaRecorder MediaSource MediaStream Notification OffscreenCanvas
    Path2D Performance RTCPeerConnection ReadableStreamBYOBReader ReportingObserver SharedWorker
    SpeechSynthesisUtterance StorageEvent SubtleCrypto Temporal URLPattern WebAssembly WebTransport
    XMLSerializer XPathResult caches cookieStore createImageBitmap navigation open print speechSynthesis
    visualViewport
";

/// Whether a real browser has a global of this name that a program may well miss here.
pub(crate) fn is_well_known(name: &str) -> bool {
    WELL_KNOWN.split_whitespace().any(|known| known == name)
}
