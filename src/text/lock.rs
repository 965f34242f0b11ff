//! Taking a lock without a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panicked has been reported already, so the others go on with what it left.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
