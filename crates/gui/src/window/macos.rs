//! Files that are opened from the Finder. macOS sends them to the application's delegate, not as arguments, and
//! winit's delegate has no method for them.

#![expect(unsafe_code, reason = "a method is added to an Objective-C class")]

use std::{path::PathBuf, sync::OnceLock};

use objc2::{
    ffi::class_addMethod,
    runtime::{AnyClass, AnyObject, Imp, Sel},
    sel,
};
use objc2_foundation::{NSArray, NSURL};

type Handler = Box<dyn Fn(Vec<PathBuf>) + Send + Sync>;
type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

static HANDLER: OnceLock<Handler> = OnceLock::new();

/// Call this after the event loop is built, which makes the delegate's class, and before it runs.
pub fn on_open_files(handler: impl Fn(Vec<PathBuf>) + Send + Sync + 'static) {
    let Some(delegate) = AnyClass::get(c"WinitApplicationDelegate") else {
        return;
    };
    _ = HANDLER.set(Box::new(handler));
    // SAFETY: `open_urls` has the signature of `application:openURLs:`, which is what the type string describes.
    unsafe {
        let method = std::mem::transmute::<OpenUrls, Imp>(open_urls);
        let class = std::ptr::from_ref(delegate).cast_mut();
        class_addMethod(
            class,
            sel!(application:openURLs:),
            method,
            c"v@:@@".as_ptr(),
        );
    }
}

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    let paths = urls
        .to_vec()
        .into_iter()
        .filter_map(|url| url.to_file_path());
    if let Some(handler) = HANDLER.get() {
        handler(paths.collect());
    }
}
