//! GDB's remote protocol.

mod registers;
mod target;

use std::marker::PhantomData;
use std::net::TcpStream;

use cairn_base::{Error, ErrorKind, Result};
use gdbstub::common::Signal;
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError as Failure};
use gdbstub::stub::{DisconnectReason, GdbStub};

use crate::End;
use crate::session::Session;
use target::{Debuggee, Stop};

struct EventLoop<T>(PhantomData<T>);

impl<'s, 'a> BlockingEventLoop for EventLoop<Debuggee<'s, 'a>> {
    type Target = Debuggee<'s, 'a>;
    type Connection = TcpStream;
    type StopReason = Stop;

    fn wait_for_stop_reason(
        target: &mut Self::Target,
        connection: &mut TcpStream,
    ) -> std::result::Result<Event<Stop>, Failure<Error, std::io::Error>> {
        loop {
            if let Some(stop) = target.advance().map_err(Failure::Target)? {
                return Ok(Event::TargetStopped(stop));
            }
            if ConnectionExt::peek(connection).map_err(Failure::Connection)?.is_some() {
                return Ok(Event::IncomingData(connection.read().map_err(Failure::Connection)?));
            }
        }
    }

    fn on_interrupt(target: &mut Self::Target) -> Result<Option<Stop>> {
        target.stop_now(Stop::Signal(Signal::SIGINT)).map(Some)
    }
}

/// The core waits at its first instruction. If GDB detaches, it runs for up to `more_cycles`.
pub(crate) fn serve(session: &mut Session, connection: TcpStream, more_cycles: u64) -> Result<End> {
    let mut target = Debuggee::new(session);
    target.stop_now(Stop::DoneStep)?;
    let result = GdbStub::new(connection).run_blocking::<EventLoop<_>>(&mut target);
    match (result, target.end) {
        (Err(error), _) if error.is_target_error() => {
            Err(error.into_target_error().expect("it is one"))
        }
        (Err(error), _) if !error.is_connection_error() => {
            Err(Error::of(ErrorKind::Format, format!("the debugger cannot be understood: {error}")))
        }
        (_, Some(end)) => Ok(end),
        (Ok(DisconnectReason::Disconnect), None) => {
            session.limit =
                session.limit.min(session.simulator.cycle().saturating_add(more_cycles));
            session.run_to_the_end()
        }
        _ => Ok(End::Killed),
    }
}
