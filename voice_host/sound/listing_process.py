"""The child that lists the devices."""

from voice_host.sound import portaudio
from voice_host.sound.child import serve

if __name__ == "__main__":
    serve(lambda parent: parent.send(portaudio.query()))
