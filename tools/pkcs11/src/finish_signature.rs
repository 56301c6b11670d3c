//! C_Sign on its own, for a key that wants a login between C_SignInit and C_Sign.
//!
//! `cryptoki` makes those two as one call. Its other way, C_SignUpdate and C_SignFinal, is not for
//! the mechanisms that take a digest.

#![allow(unsafe_code)]

use std::path::Path;

use cryptoki::context::Function;
use cryptoki::error::{Error, Result, Rv};
use cryptoki::session::Session;

/// Above the longest signature of SLH-DSA. The token is not asked, for that can use up the login.
const ROOM_BYTES: usize = 50_000;

/// `session` must be one of `module`'s, on which `sign_init` has succeeded.
pub(crate) fn finish_signature(module: &Path, session: &Session, data: &[u8]) -> Result<Vec<u8>> {
    // SAFETY: the session keeps this module loaded, so loading it again runs none of its code.
    let library = unsafe { cryptoki_sys::Pkcs11::new(module) }?;
    if library.C_GetFunctionList.is_err() {
        return Err(Error::MissingSymbol("C_GetFunctionList"));
    }
    let mut functions = std::ptr::null_mut();
    // SAFETY: the symbol exists, and the call writes one pointer.
    let returned = unsafe { library.C_GetFunctionList(&mut functions) };
    Rv::from(returned).into_result(Function::GetFunctionList)?;
    // SAFETY: PKCS #11 has the list last as long as the module is loaded.
    let sign = unsafe { functions.as_ref() }.and_then(|functions| functions.C_Sign);
    let sign = sign.ok_or(Error::NullFunctionPointer)?;

    let mut signature = vec![0; ROOM_BYTES];
    let (data_length, mut length) = (data.len().try_into()?, signature.len().try_into()?);
    let (input, output) = (data.as_ptr().cast_mut(), signature.as_mut_ptr());
    // SAFETY: each pointer is valid for the length that follows it, and C_Sign only reads its input.
    let returned = unsafe { sign(session.handle(), input, data_length, output, &mut length) };
    Rv::from(returned).into_result(Function::Sign)?;
    signature.truncate(length.try_into()?);
    Ok(signature)
}
